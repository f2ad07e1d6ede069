#include "client_sdk/src/grpc/ending.h"

#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace sortie::sdk {
namespace {

// Proxies' limits are round numbers: nginx's 1 MiB and 60 s, Traefik's 60 s, Envoy's 15 s.
constexpr uint64_t kBodyLimitStepBytes = 1U << 20U;
constexpr double kTimeLimitStepS = 15;
constexpr double kTimeToNoticeS = 1;
// A running game ticks more often than this.
constexpr double kShortestPauseS = 2;

constexpr const char* kLiftBodyLimit =
    "a whole stream counts as one request, so lift it (nginx: client_max_body_size 0)";
constexpr const char* kRaiseIdleTimeout =
    "raise it (nginx: grpc_read_timeout and client_body_timeout; Traefik: readTimeout)";
constexpr const char* kCheckRoute = "likely a proxy with no route for /sortie.v1.PilotService/";

// gRPC's words for a connection that could not be made, and what each points to.
constexpr std::pair<const char*, const char*> kConnectFaults[] = {
    {"Connection refused", "nothing listens there"},
    {"http1.x server",
     "it answers in HTTP/1; likely it wants TLS or ws://, or is a proxy without HTTP/2"},
    {"no application protocol", "it offers no HTTP/2; likely a proxy that needs it switched on"},
    {"wrong version number", "it does not speak TLS"},
    {"unrecognized name", "it has no certificate for this name"},
    {"is not in peer certificate", "its certificate is for another name"},
    {"certificate verify failed",
     "its certificate is not trusted; likely the wrong authority was given, the certificate has "
     "expired, or a proxy has none for this name"},
    {"Socket closed", "it hung up; likely it wants TLS or ws://, or is stopping"},
};

std::optional<int> NumberAfter(const std::string& words, const std::string& message) {
  const size_t at = message.find(words);
  if (at == std::string::npos) return std::nullopt;
  return std::atoi(message.c_str() + at + words.size());
}

std::string CauseOfHttpStatus(int status) {
  switch (status) {
    case 401:
    case 403:
      return "likely a proxy that does not let this host in";
    case 404:
    case 421:
      return kCheckRoute;
    case 408:
    case 504:
      return "likely a proxy's timeout, while it waited for the server or for this host";
    case 413:
      return absl::StrCat("likely a proxy's limit on a request's body; ", kLiftBodyLimit);
    case 429:
      return "likely a proxy's rate limit";
    case 502:
      return "likely a proxy that cannot reach the server, or does not speak gRPC to it";
    case 503:
      return "likely a proxy with no server that is ready";
    default:
      return "likely a proxy or a web server that does not pass gRPC on";
  }
}

std::string CauseOfCut(const StreamHistory& history) {
  const uint64_t steps = history.sent_bytes / kBodyLimitStepBytes;
  if (history.proxied && steps > history.answered_bytes / kBodyLimitStepBytes) {
    return absl::StrCat("the stream was cut after ", steps,
                        " MiB; likely a proxy's limit on a request's body; ", kLiftBodyLimit);
  }
  if (history.idle_s >= kShortestPauseS) {
    return absl::StrCat("the stream was cut during a pause of ", std::lround(history.idle_s),
                        " s; likely ",
                        history.proxied ? absl::StrCat("a proxy's timeout; ", kRaiseIdleTimeout)
                                        : "the server stopped, or a firewall timed it out");
  }
  if (!history.proxied) return "the connection was lost; likely the server stopped";
  if (history.age_s >= kTimeLimitStepS &&
      std::fmod(history.age_s, kTimeLimitStepS) < kTimeToNoticeS) {
    return absl::StrCat("the stream was cut after ", static_cast<int64_t>(history.age_s),
                        " s; likely a proxy's timeout for a whole request; lift it (Traefik: "
                        "readTimeout 0)");
  }
  return "a proxy cut the stream; likely the server behind it stopped, or the proxy did";
}

// Empty when the message is not one that gRPC makes up for want of a status from the server.
std::string CauseInTransport(const std::string& message, const StreamHistory& history) {
  if (const auto status = NumberAfter("http2 header with status: ", message))
    return CauseOfHttpStatus(*status);
  if (absl::StartsWith(message, "failed to connect")) {
    for (const auto& [words, cause] : kConnectFaults) {
      if (absl::StrContains(message, words)) return cause;
    }
    return "";
  }
  for (const char* words : {"RST_STREAM with error code", "Socket closed", "Stream removed",
                            "Connection reset by peer", "Broken pipe"}) {
    if (absl::StrContains(message, words)) return CauseOfCut(history);
  }
  return "";
}

bool IsRefusalByServer(const grpc::Status& status) {
  // gRPC also makes two of those codes out of a proxy's ENHANCE_YOUR_CALM and its 401.
  return Link::IsRefusal(static_cast<absl::StatusCode>(status.error_code())) &&
         !absl::StrContains(status.error_message(), "RST_STREAM with error code 11") &&
         !absl::StrContains(status.error_message(), "http2 header with status: 401");
}

}  // namespace

Link::Ending JudgeEnding(const grpc::Status& status, const StreamHistory& history) {
  const std::string message = status.error_message();
  std::string cause;
  if (!IsRefusalByServer(status)) cause = CauseInTransport(message, history);
  // gRPC sometimes gives this for a reset, with no word of its cause.
  if (cause.empty() && status.error_code() == grpc::CANCELLED) cause = CauseOfCut(history);
  if (cause.empty() && status.error_code() == grpc::UNIMPLEMENTED) {
    cause = absl::StrCat("it refused the call as unknown; ", kCheckRoute,
                         ", or the port of another service");
  }
  if (cause.empty()) {
    return {message.empty() ? "the server closed the stream" : message, IsRefusalByServer(status)};
  }
  return {message.empty() ? cause : absl::StrCat(cause, " [", message, "]")};
}

}  // namespace sortie::sdk
