// Every tag, with what it means. Each operation says which ones an input earns.
#include "hooks.hpp"
#include "impulseref/golden/generate.hpp"

namespace impulseref::golden {
namespace {

constexpr Tag all_tags[] = {
    {"everyday",
     "Moderate sizes, masses and speeds, a contact that convex bodies can have, and far from any branch"},
    {"textbook", "Small round numbers, to check on paper"},
    {"f64", "Inputs use all 53 bits; leave these out for a binary32 engine"},
    {"far", "Far from the origin"},
    {"tiny", "In very small units"},
    {"huge", "In very large units, or very fast"},
    {"slow", "Every speed is small"},
    {"glancing", "The closing speed is small beside the others, or a cast grazes"},
    {"mass-ratio", "One body is far heavier than another"},
    {"degenerate", "Something is exactly 0, equal or in line"},
    {"large", "At least 32 bodies and 64 contacts. Fresh ones are generated only when this tag is asked for"},
    {"planar", "A planar case embedded in 3D"},
    {"circle", "Has a circle"},
    {"capsule", "Has a capsule"},
    {"polygon", "Has a polygon"},
    {"rounded", "Has a polygon, a box or a hull with a radius"},
    {"clockwise", "Has a polygon whose vertices run clockwise"},
    {"many-vertices", "Has a polygon of more than 8 vertices, or a hull of more than 64"},
    {"compound", "Has a compound"},
    {"sphere", "Has a sphere"},
    {"cylinder", "Has a cylinder"},
    {"box", "Has a 3D box"},
    {"hull", "Has a hull"},
    {"cone", "Has a cone"},
    {"ellipsoid", "Has an ellipsoid"},
    {"plane", "Has a plane"},
    {"curved", "A contact or a cast with a cylinder, a cone or an ellipsoid"},
    {"mesh", "Has a mesh"},
    {"posed", "A hull or a mesh has its vertices in its own frame"},
    {"concave", "The mesh is not convex"},
    {"inward", "The mesh is wound inward"},
    {"apart", "The shapes do not touch"},
    {"deep-overlap", "The overlap is more than a tenth of the smaller shape's size"},
    {"parallel", "The closest sides are exactly parallel"},
    {"nearly-parallel",
     "The closest sides are nearly parallel, so rounding can move the points by a side's length"},
    {"normal-not-unique", "Other normals than the one in `want` are right too"},
    {"points-not-unique", "Other points than those in `want` are right too"},
    {"ray", "A cast of a single point"},
    {"miss", "A cast that hits nothing"},
    {"starts-inside", "A cast whose shapes meet at the start, on which engines differ"},
    {"two-points", "A collision that is solved at two contact points"},
    {"wall", "A body is immovable"},
    {"moving-wall", "An immovable body has a velocity or a spin"},
    {"both-immovable", "Neither body can be moved"},
    {"pinned", "A body has mass 0 but can turn"},
    {"fixed-rotation", "A body has inertia 0 but can move"},
    {"moments", "A 3D body's inertia is three principal moments"},
    {"rotated", "A 3D body has a rotation, so its inertia is in its own axes"},
    {"locked-axis", "A 3D body can turn about only one or two of its axes"},
    {"point_b", "Each body has its own contact point"},
    {"non-unit-normal", "A normal is not unit, beyond rounding"},
    {"wrong-side", "A centre of mass is not on its own side of the contact"},
    {"separating", "The bodies are not approaching, so there is no impulse"},
    {"frictionless", "An impact with no tangential impulse"},
    {"tangential", "Under the tangential law"},
    {"friction", "An impact with Coulomb friction"},
    {"newton", "Friction under Newton's law"},
    {"poisson", "Friction under Poisson's law"},
    {"stronge", "Friction under Stronge's law"},
    {"sliding", "Slips one way throughout. In 3D: ends slipping"},
    {"sticking", "`newton`: ends without slip. `poisson` and `stronge`: never slips"},
    {"slip-stops", "Slips, then sticks"},
    {"slip-reverses", "Ends slipping against its first slip"},
    {"jamming", "Friction drives the bodies together until the slip stops"},
    {"strong-coupling", "`μ·abs(k_nt) ≥ k_nn`, where iterative solvers may not converge"},
    {"gains-energy", "Newton's law with friction gains kinetic energy here, and is meant to"},
    {"game-step", "A scene at a step of 1/60 s. Its twin without the tag is at 1/3840 s"},
    {"fast",
     "A scene in which a body starts at 30 m/s or more, for which an adapter turns on continuous collision"},
    {"hinge", "A scene with a body that is hinged to the world"},
};

}  // namespace

std::span<const Tag> known_tags() { return all_tags; }

std::vector<std::string> tags_of(const Family& family, const Input& in) {
  Tags tags(family.tags.begin(), family.tags.end());
  hooks_of(op_of(in)).add_tags(in, tags);
  return {tags.begin(), tags.end()};
}

}  // namespace impulseref::golden
