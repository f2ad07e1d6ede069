// A stream through each door, with no SDK.
#pragma once

#include <grpcpp/grpcpp.h>

#include "net/websocket.h"
#include "sortie/v1/service.grpc.pb.h"
#include "tests/server/serving.h"

namespace sortie::testing {

// Each call blocks.
class RawStream {
 public:
  virtual ~RawStream() = default;

  virtual bool Write(const v1::FlyRequest& request) = 0;
  virtual bool Read(v1::FlyResponse* response) = 0;
  // Ends the stream in good order, unless Read has failed.
  virtual absl::Status Finish() = 0;
};

inline std::shared_ptr<grpc::Channel> Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

class RawGrpc final : public RawStream {
 public:
  explicit RawGrpc(const std::string& address)
      : stub_(v1::PilotService::NewStub(Connect(address))), stream_(stub_->Fly(&context_)) {}
  ~RawGrpc() override { context_.TryCancel(); }

  bool Write(const v1::FlyRequest& request) override { return stream_->Write(request); }
  bool Read(v1::FlyResponse* response) override { return stream_->Read(response); }
  absl::Status Finish() override {
    stream_->WritesDone();
    const grpc::Status status = stream_->Finish();
    return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
  }

 private:
  grpc::ClientContext context_;
  std::unique_ptr<v1::PilotService::Stub> stub_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::FlyRequest, v1::FlyResponse>> stream_;
};

class RawWebSocket final : public RawStream {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;

  explicit RawWebSocket(const std::string& port, const Headers& headers = {},
                        const std::string& path = "/") {
    const net::WebSocket::Destination to{
        "127.0.0.1", static_cast<uint16_t>(std::stoi(port.substr(port.find(':') + 1))), port, path,
        headers};
    ending_ = Await([&](auto done) { socket_.emplace(loop_, to, done); });
  }

  int http_status() const { return socket_->http_status(); }

  bool Send(const net::WebSocket::Message& message) {
    return Await([&](auto done) { socket_->Write(message, done); }).ok();
  }
  std::optional<net::WebSocket::Message> Receive() {
    const absl::Status status = Await([&](auto done) { socket_->Read(1U << 30U, done); });
    ending_.Update(status);
    return status.ok() ? std::optional(socket_->message()) : std::nullopt;
  }

  bool Write(const v1::FlyRequest& request) override { return Send({request.SerializeAsString()}); }
  bool Read(v1::FlyResponse* response) override {
    const auto message = Receive();
    if (!message || !response->ParseFromString(message->bytes)) return false;
    ending_.Update(
        {static_cast<absl::StatusCode>(response->ended().code()), response->ended().message()});
    return ending_.ok();
  }
  absl::Status Finish() override {
    return ending_.ok() ? Await([&](auto done) { socket_->Close(1000, "", done); }) : ending_;
  }

 private:
  template <class Start>
  absl::Status Await(Start start) {
    std::optional<absl::Status> result;
    start([&](const absl::Status& status) { result = status; });
    while (!result) loop_.RunOne(net::Clock::now() + std::chrono::seconds(1));
    return *result;
  }

  net::Loop loop_;
  std::optional<net::WebSocket> socket_;
  absl::Status ending_;
};

inline std::unique_ptr<RawStream> OpenRawStream(const server::Server& server) {
  if (kByWebSocket) return std::make_unique<RawWebSocket>(PortOf(server));
  return std::make_unique<RawGrpc>(PortOf(server));
}

}  // namespace sortie::testing
