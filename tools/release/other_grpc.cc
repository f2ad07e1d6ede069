// A game's own gRPC, and its own Protobuf with Sortie's messages, in use before and after main.
#include <grpcpp/grpcpp.h>

#include <cstdlib>

#include "sortie/v1/space.pb.h"

namespace {

struct OtherGrpc {
  OtherGrpc() { Use(); }
  ~OtherGrpc() { Use(); }

  void Use() const {
    sortie::v1::Vec3 point;
    point.set_x(7);
    if (point.DebugString() != "x: 7\n" || channel->GetState(false) != GRPC_CHANNEL_IDLE)
      std::abort();
  }

  // It is never asked to connect.
  std::shared_ptr<grpc::Channel> channel =
      grpc::CreateChannel("127.0.0.1:1", grpc::SslCredentials({}));
};

const OtherGrpc kOtherGrpc;

}  // namespace
