#pragma once

#include "client_sdk/src/link.h"

namespace sortie::sdk {

std::unique_ptr<Link> OpenGrpcLink(const Replica& replica, const Link::Access& access);
std::shared_ptr<void> KeepGrpcStarted();

}  // namespace sortie::sdk
