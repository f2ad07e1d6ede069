// JSBSim's control socket has no password, and its own would listen on every interface. It cannot
// be told to use another, so the kernel hands it one: a Unix socket that only this user can reach.
#pragma once

#include <filesystem>

#include "hosts/jsbsim/descriptor.h"

namespace sortie::jsbsim {

// Throws std::runtime_error when it cannot. The folder's path may be of any length.
Descriptor ListenAt(const std::filesystem::path& path);
// Gives a descriptor that is not open when nothing listens there.
Descriptor ConnectTo(const std::filesystem::path& path);

// From now on, this process and the programs that it runs get `listener` when they ask for an IPv4
// socket, and can open none on any network. It takes the place of standard input. This needs no
// privilege, and is safe between fork and exec.
bool SubstituteForNetwork(int listener);

}  // namespace sortie::jsbsim
