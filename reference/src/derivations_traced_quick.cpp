#include "derivations.hpp"
#include "traced.hpp"

namespace impulseref::reference {

template Evaluation<Traced<Quick>> evaluate(const Problem<Traced<Quick>>& problem);

}  // namespace impulseref::reference
