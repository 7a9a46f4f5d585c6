// Box2D's contact solver: impulse2d, simultaneous2d and collide2d.
#pragma once

#include <box2d/box2d.h>

#include <vector>

#include "common/impact.hpp"
#include "scene.hpp"
#include "shapes.hpp"

namespace adapter::box2d {

// So short that nothing moves, and that the cap on movement per step never limits a speed.
inline float step_length() { return at_defaults() ? 1.0F / 60 : 0x1p-60F; }
inline float restitution_threshold() { return at_defaults() ? b2FixtureDef().restitutionThreshold : 0; }

// Box2D turns a mass of 0 into 1.
constexpr float kHugeMass = 0x1p120F;

inline void step(b2World& world, b2ContactListener& listener, int iterations) {
  world.SetContactListener(&listener);
  world.SetAllowSleeping(false);
  world.SetWarmStarting(false);
  world.SetContinuousPhysics(false);
  world.Step(step_length(), iterations, 0);
}

inline void set_material(b2Contact& contact, double restitution, double friction) {
  contact.SetRestitution(static_cast<float>(restitution));
  contact.SetRestitutionThreshold(restitution_threshold());
  contact.SetFriction(static_cast<float>(friction));
}

inline Motion motion_of(const b2Body& body) {
  const b2Vec2 v = body.GetLinearVelocity();
  return {{v.x, v.y, 0}, {0, 0, body.GetAngularVelocity()}};
}

// Box2D makes contacts only from fixtures. So each of the case's contacts is a pair of circles that carry its
// index, and PreSolve replaces their manifold with the case's point and normal.
class StagedContacts : public b2ContactListener, public b2ContactFilter {
 public:
  StagedContacts(const Impact& impact, const std::vector<b2Body*>& bodies)
      : impact_(impact), bodies_(bodies) {
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(1 + extent_of(impact) / 1024);
    b2FixtureDef fixture;
    fixture.shape = &circle;
    for (std::size_t index = 0; index < impact.contacts.size(); ++index) {
      const Contact& contact = impact.contacts[index];
      fixture.userData.pointer = index;
      for (b2Body* body : {bodies.at(contact.a), bodies.at(contact.b)}) {
        circle.m_p = body->GetLocalPoint(to_b2(contact.point_a));
        body->CreateFixture(&fixture);
      }
    }
  }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    return a->GetUserData().pointer == b->GetUserData().pointer;
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    auto* first = static_cast<b2CircleShape*>(contact->GetFixtureA()->GetShape());
    auto* second = static_cast<b2CircleShape*>(contact->GetFixtureB()->GetShape());
    first->m_radius = second->m_radius = 0;  // or the solver would move the point by them
    b2Manifold& manifold = *contact->GetManifold();
    manifold.type = b2Manifold::e_faceA;
    manifold.localNormal = orientation(*contact) * to_b2(staged(*contact).normal);
    manifold.localPoint = first->m_p;
    manifold.points[0].localPoint = second->m_p;
    set_material(*contact, impact_.restitution, impact_.friction);
  }

  void PostSolve(b2Contact* contact, const b2ContactImpulse* solved) override {
    if (&staged(*contact) != &impact_.contacts.front()) return;
    const b2Vec2 n = to_b2(staged(*contact).normal);
    impulse_ = double{solved->normalImpulses[0]} * Vec3{n.x, n.y, 0} +
               double{solved->tangentImpulses[0]} * Vec3{n.y, -n.x, 0};
  }

  const Vec3& impulse() const { return impulse_; }

 private:
  const Contact& staged(b2Contact& contact) const {
    return impact_.contacts[contact.GetFixtureA()->GetUserData().pointer];
  }

  float orientation(b2Contact& contact) const {
    return contact.GetFixtureA()->GetBody() == bodies_[staged(contact).a] ? 1 : -1;
  }

  const Impact& impact_;
  const std::vector<b2Body*>& bodies_;
  Vec3 impulse_{};
};

inline b2Body* add_body(b2World& world, const Body& body) {
  b2BodyDef definition;
  definition.type = body.immovable() ? b2_kinematicBody : b2_dynamicBody;
  definition.position = to_b2(body.position);
  b2Body* made = world.CreateBody(&definition);
  const b2MassData mass{body.translates() ? static_cast<float>(body.mass) : kHugeMass,
                        {0, 0},
                        static_cast<float>(body.inertia[2][2])};
  made->SetMassData(&mass);
  made->SetLinearVelocity(to_b2(body.motion.velocity));
  made->SetAngularVelocity(static_cast<float>(body.motion.spin[2]));
  return made;
}

inline Outcome solve(const Impact& impact) {
  require_shared_points(impact);
  b2World world({0, 0});
  std::vector<b2Body*> bodies;
  bodies.reserve(impact.bodies.size());
  for (const Body& body : impact.bodies) bodies.push_back(add_body(world, body));
  StagedContacts contacts(impact, bodies);
  world.SetContactFilter(&contacts);
  step(world, contacts, iterations_for<float>(impact, SceneWorld::kVelocityIterations));

  Outcome outcome{{}, contacts.impulse()};
  for (const b2Body* body : bodies) outcome.bodies.push_back(motion_of(*body));
  return outcome;
}

class FrictionlessContacts : public b2ContactListener {
 public:
  explicit FrictionlessContacts(double restitution) : restitution_(restitution) {}
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    set_material(*contact, restitution_, 0);
  }

 private:
  double restitution_;
};

inline b2Body* add_collider(b2World& world, const Json& body, const Json& other) {
  const float density = body.at("density");
  b2Body* made = add_solid(world, body.at("shape"), density > 0 ? density : 1);
  if (density == 0 && other.at("density") == 0) {
    made->SetType(b2_kinematicBody);
  } else if (density == 0) {
    // A kinematic body would spin about the origin, not about its centroid.
    const b2MassData wall{kHugeMass, made->GetLocalCenter(), 0};
    made->SetMassData(&wall);
  }
  made->SetLinearVelocity(read_b2(body.at("velocity")));
  made->SetAngularVelocity(body.at("angular_velocity"));
  return made;
}

inline Json collide2d(const Json& in) {
  b2World world({0, 0});
  const b2Body* a = add_collider(world, in.at("a"), in.at("b"));
  const b2Body* b = add_collider(world, in.at("b"), in.at("a"));
  FrictionlessContacts contacts(combined_restitution(in));
  // The block solver takes both points of a manifold at once.
  step(world, contacts, at_defaults() ? SceneWorld::kVelocityIterations : 1);
  return {{"a", planar_json(motion_of(*a))}, {"b", planar_json(motion_of(*b))}};
}

}  // namespace adapter::box2d
