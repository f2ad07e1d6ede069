#include "server/operations/log.h"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <nlohmann/json.hpp>

namespace sortie::server {
namespace {

constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};

struct Journal {
  Journal() { SetUp(LogLevel::kInfo, LogFormat::kText); }

  void SetUp(LogLevel least, LogFormat wanted) {
    format = wanted;
    logger.set_level(kLevels[static_cast<size_t>(least)]);
    logger.set_pattern(format == LogFormat::kJson
                           ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                           : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v",
                       spdlog::pattern_time_type::utc);
  }

  spdlog::logger logger{"sortie", std::make_shared<spdlog::sinks::stderr_color_sink_mt>()};
  LogFormat format = LogFormat::kText;
};

// Never destroyed, since gRPC's threads may log while the program exits.
Journal& TheJournal() {
  static auto* const journal = new Journal;
  return *journal;
}

std::string ToJson(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void SetUpLog(LogLevel least, LogFormat format) { TheJournal().SetUp(least, format); }

void Log(LogLevel level, const char* message, std::initializer_list<LogField> fields) {
  Journal& journal = TheJournal();
  const spdlog::level::level_enum severity = kLevels[static_cast<size_t>(level)];
  if (!journal.logger.should_log(severity)) return;
  const bool json = journal.format == LogFormat::kJson;
  std::string line = json ? R"("message":)" + ToJson(message) : message;
  for (const LogField& field : fields) {
    line.append(json ? ",\"" : " ").append(field.name).append(json ? "\":" : "=");
    line += std::visit([](const auto& value) { return ToJson(value); }, field.value);
  }
  journal.logger.log(severity, spdlog::string_view_t(line));
}

}  // namespace sortie::server
