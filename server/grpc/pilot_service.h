#pragma once

#include "server/worlds/open_worlds.h"
#include "sortie/v1/service.grpc.pb.h"

namespace sortie::server {

// Makes each call of Fly a world's stream.
class PilotService final
    : public v1::PilotService::WithRawCallbackMethod_Fly<v1::PilotService::Service> {
 public:
  explicit PilotService(OpenWorlds& worlds) : worlds_(worlds) {}

  using WithRawCallbackMethod_Fly::Fly;
  grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* Fly(
      grpc::CallbackServerContext* context) override;

 private:
  OpenWorlds& worlds_;
};

}  // namespace sortie::server
