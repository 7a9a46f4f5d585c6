// The reaper: a small process between us and an adapter, whose one job is to leave nothing running.
//
// On Linux it adopts every orphan beneath it, so it finds even those that left the adapter's process group.
// It kills them all when the adapter ends or when our end of the control socket closes, which happens however
// we die.
#pragma once

namespace impulseref::validator {

// Call this between fork and exec. The caller becomes the reaper, and the call returns only in its child,
// which is to become the adapter. As the fork of a threaded program, neither may allocate or lock.
//
// The reaper sends two ints on `control`: the errno of its own fork, or 0; and, once all its descendants are
// gone, the adapter's wait status.
void fork_under_reaper(int control);

}  // namespace impulseref::validator
