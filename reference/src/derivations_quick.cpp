#include "derivations.hpp"
#include "quick.hpp"

namespace impulseref::reference {

template Evaluation<Quick> evaluate(const Problem<Quick>& problem);

}  // namespace impulseref::reference
