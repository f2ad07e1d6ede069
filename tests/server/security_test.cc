#include "absl/strings/str_cat.h"
#include "server/grpc/health.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using server::CheckHealth;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

TEST(Security, TlsLetsInOnlyHostsThatTrustTheCertificateUnderItsName) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const Certificate theirs(dir, "theirs");
  const auto server =
      Start({.health_listen = kAnyPort, .tls_cert_file = ours.cert, .tls_key_file = ours.key});
  const std::string& number = PortOf(*server);
  const std::string name = "localhost" + number.substr(number.find(':'));
  const auto connect = [](const std::string& address, const std::optional<Tls>& tls) {
    return FirstStep(
        {.address = AddressAt(address, tls.has_value()), .tls = tls, .give_up_after = 0ms});
  };
  EXPECT_EQ(connect(name, Tls{ReadFile(ours.cert)}).message, "");
  EXPECT_EQ(connect(number, Tls{ReadFile(ours.cert), "localhost"}).message, "");
  EXPECT_FALSE(connect(number, Tls{ReadFile(ours.cert)}).ok());
  EXPECT_FALSE(connect(name, Tls{ReadFile(theirs.cert)}).ok());
  EXPECT_FALSE(connect(name, std::nullopt).ok());

  EXPECT_EQ(RunProgram("sortie-server", "--check-health " + server->addresses().grpc).status, 0);
  EXPECT_EQ(RunProgram("sortie-server", "--check-health " + server->addresses().health).status, 0);
  EXPECT_THAT(FirstStep({.address = server->addresses().health, .give_up_after = 0ms}).message,
              HasSubstr("refused"));
}

TEST(Security, ARenewedCertificateIsTakenUpOnlyOnceItsKeyHasCome) {
  const TempDir dir;
  const Certificate old(dir, "old");
  const Certificate renewed(dir, "new");
  const auto server = Start({.tls_cert_file = dir.Write("crt", ReadFile(old.cert)),
                             .tls_key_file = dir.Write("key", ReadFile(old.key))});
  const auto is_served = [&](const Certificate& trusted) {
    return FirstStep({.address = AddressAt(PortOf(*server), /*has_tls=*/true),
                      .tls = Tls{ReadFile(trusted.cert), "localhost"},
                      .give_up_after = 0ms})
        .ok();
  };
  dir.Write("crt", ReadFile(renewed.cert));
  std::this_thread::sleep_for(2500ms);
  EXPECT_TRUE(is_served(old));
  dir.Write("key", ReadFile(renewed.key));
  for (int wait = 0; wait < 200 && !is_served(renewed); ++wait) std::this_thread::sleep_for(100ms);
  EXPECT_TRUE(is_served(renewed));
}

TEST(Security, AHostProgramTakesATokenAndAnAuthority) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const std::string tokens = dir.Write("tokens", "first\n");
  const ServerProgram server(
      {"--tls-cert", ours.cert, "--tls-key", ours.key, "--token-file", tokens});
  const std::string duel = absl::StrCat("duel --seconds 1 --tls-ca ", ours.cert, " --server ",
                                        AddressAt("localhost", /*has_tls=*/true),
                                        server.port().substr(server.port().find(':')));
  EXPECT_EQ(RunProgram("sortie-arena", duel + " --token-file " + tokens).status, 0);
  EXPECT_THAT(RunProgram("sortie-arena", duel).err, HasSubstr("token is missing or wrong"));
}

TEST(Security, TokensAreCheckedAndCanBeRotated) {
  const TempDir dir;
  const ServerProgram server({"--token-file", dir.Write("tokens", "first\r\n\n second \n")});
  const auto admits = [&](const std::string& token) {
    return FirstStep({.address = server.door(), .token = token}).ok();
  };
  for (const char* token : {"first", "second"}) EXPECT_TRUE(admits(token)) << token;
  for (const char* token : {"", "firs", "first1", "FIRST"}) EXPECT_FALSE(admits(token)) << token;
  EXPECT_TRUE(CheckHealth(server.address()).ok()) << "without a token";

  Swarm flying({.address = server.door(), .token = "first"});
  ASSERT_TRUE(flying.Step().ok());
  dir.Write("tokens", "third\n");
  EXPECT_TRUE(Eventually([&] { return admits("third"); }));
  EXPECT_FALSE(admits("first"));
  EXPECT_TRUE(flying.Step().ok());

  dir.Write("tokens", "");
  kill(server.pid(), SIGHUP);
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(admits(""));
  Swarm renewed({.address = server.door(), .token = "first"});
  renewed.world.SetToken("third");
  EXPECT_EQ(renewed.Step().message, "");
}

TEST(Security, BadFlagsAreRefusedWithTheRemedy) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const Certificate theirs(dir, "theirs");
  const ServerProgram other({"--metrics-listen", kAnyPort});
  const std::string local = "--listen 127.0.0.1:0 ";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      // An address kept for documentation, which no machine has.
      {"--listen 192.0.2.1:0", "--allow-unauthenticated"},
      {"--listen 192.0.2.1:0 --token-file " + dir.Write("sound", "a\n"), "--link-is-encrypted"},
      {local + "--ws-listen 192.0.2.1:0", "--allow-unauthenticated"},
      {local + "--ws-listen 192.0.2.1:0 --token-file " + dir / "sound", "--link-is-encrypted"},
      {local + "--ws-listen " + other.address(), "with --ws-listen"},
      {local + "--ws-allow-origin localhost:8000", "not an origin"},
      {local + "--ws-allow-origin '*'", "not an origin"},
      {local + "--local", "excludes"},
      {local + "--token-file " + dir / "nowhere", "not a file that can be read"},
      {local + "--token-file " + dir.Write("blank", "\n"), "holds no token"},
      {local + "--token-file " + dir.Write("spaced", "a\nb c\n"), "line 2"},
      {local + "--token-file ''", "--token-file"},
      {local + "--tls-cert " + ours.cert, "--tls-key"},
      {local + "--tls-cert " + ours.key + " --tls-key " + ours.key, "not a PEM certificate"},
      {local + "--tls-cert " + ours.cert + " --tls-key " + theirs.key, "own key"},
      {local + "--metrics-listen " + other.metrics_address(), "with --metrics-listen"},
      {local + "--health-listen " + other.address(), "with --health-listen"},
      {local + "--max-idle-s nan", "--max-idle-s"},
      {local + "--max-ships -1", "--max-ships"},
      {local + "--max-memory-mb 1", "no room"},
      {"--check-health " + DeadAddress(), "no health report"}};
  for (const auto& [arguments, words] : mistakes) {
    const Output output = RunProgram("timeout 20 sortie-server", arguments);
    EXPECT_THAT(output.status, ::testing::AnyOf(1, 2)) << arguments;
    EXPECT_THAT(output.err, HasSubstr(words)) << arguments;
  }
}

}  // namespace
}  // namespace sortie::testing
