#include "client_sdk/src/link.h"

#include "client_sdk/src/websocket/link.h"

#ifdef SORTIE_WITH_GRPC
#include "client_sdk/src/grpc/link.h"
#endif

namespace sortie::sdk {

std::unique_ptr<Link> Link::Open(const Replica& replica, const Access& access) {
#ifdef SORTIE_WITH_GRPC
  if (ServerAddress(replica.name).scheme == Scheme::kGrpc) return OpenGrpcLink(replica, access);
#endif
  return OpenWebSocketLink(replica, access);
}

bool Link::IsRefusal(absl::StatusCode code) {
  using enum absl::StatusCode;
  return code == kInvalidArgument || code == kFailedPrecondition || code == kOutOfRange ||
         code == kResourceExhausted || code == kUnauthenticated;
}

std::shared_ptr<void> KeepStarted([[maybe_unused]] const Replicas& replicas) {
#ifdef SORTIE_WITH_GRPC
  if (replicas.Has(Scheme::kGrpc)) return KeepGrpcStarted();
#endif
  return nullptr;
}

}  // namespace sortie::sdk
