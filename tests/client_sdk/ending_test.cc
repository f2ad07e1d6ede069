#include "client_sdk/src/grpc/ending.h"

#include <gmock/gmock.h>

namespace sortie::testing {
namespace {

using sdk::JudgeEnding;
using ::testing::HasSubstr;

TEST(Ending, TheServersOwnRefusalsArePermanentAndKeepTheirWords) {
  for (const auto code : {grpc::INVALID_ARGUMENT, grpc::FAILED_PRECONDITION,
                          grpc::RESOURCE_EXHAUSTED, grpc::UNAUTHENTICATED}) {
    const auto ending = JudgeEnding({code, "the shape \"Broken pipe\" is bad"}, {.proxied = true});
    EXPECT_TRUE(ending.permanent) << code;
    EXPECT_EQ(ending.reason, "the shape \"Broken pipe\" is bad");
  }
  const auto full = JudgeEnding({grpc::UNAVAILABLE, "the server is full"}, {});
  EXPECT_FALSE(full.permanent);
  EXPECT_EQ(full.reason, "the server is full");
}

TEST(Ending, NothingThatAProxySaysIsPermanent) {
  const std::string http = "Received http2 header with status: ";
  const std::vector<std::pair<grpc::Status, std::string>> endings = {
      {{grpc::UNAUTHENTICATED, http + "401"}, "does not let this host in"},
      {{grpc::PERMISSION_DENIED, http + "403"}, "does not let this host in"},
      {{grpc::UNIMPLEMENTED, http + "404"}, "no route"},
      {{grpc::UNIMPLEMENTED, ""}, "no route"},
      {{grpc::UNKNOWN, http + "413"}, "client_max_body_size"},
      {{grpc::UNAVAILABLE, http + "502"}, "cannot reach the server"},
      {{grpc::UNAVAILABLE, http + "503"}, "no server that is ready"},
      {{grpc::UNAVAILABLE, http + "504"}, "timeout"},
      {{grpc::RESOURCE_EXHAUSTED, "Received RST_STREAM with error code 11"}, "a proxy cut"}};
  for (const auto& [status, cause] : endings) {
    const auto ending = JudgeEnding(status, {.proxied = true});
    EXPECT_FALSE(ending.permanent) << ending.reason;
    EXPECT_THAT(ending.reason, HasSubstr(cause));
    EXPECT_THAT(ending.reason, HasSubstr(status.error_message()));
  }
}

TEST(Ending, AResetIsExplainedByHowTheStreamHadGone) {
  const std::vector<std::pair<sdk::StreamHistory, std::string>> histories = {
      {{.proxied = true, .age_s = 7, .sent_bytes = 1'050'000, .answered_bytes = 1'040'000},
       "after 1 MiB; likely a proxy's limit on a request's body"},
      {{.proxied = true, .age_s = 90, .idle_s = 70}, "a pause of 70 s; likely a proxy's timeout"},
      {{.proxied = true, .age_s = 60.02}, "after 60 s; likely a proxy's timeout"},
      {{.proxied = true, .age_s = 68, .sent_bytes = 9'010'000, .answered_bytes = 9'000'000},
       "the server behind it stopped"},
      {{.age_s = 60.02, .sent_bytes = 1'050'000}, "likely the server stopped"}};
  for (const auto& [history, cause] : histories) {
    EXPECT_THAT(
        JudgeEnding({grpc::INTERNAL, "Received RST_STREAM with error code 2"}, history).reason,
        HasSubstr(cause));
    EXPECT_THAT(JudgeEnding({grpc::CANCELLED, "CANCELLED"}, history).reason, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sortie::testing
