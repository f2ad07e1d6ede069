#include "server/operations/log.h"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <nlohmann/json.hpp>
#include <thread>

#include "server/operations/signals.h"

namespace sortie::server {
namespace {

constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};

constexpr size_t kMostWaitingLines = 2048;

std::shared_ptr<spdlog::details::thread_pool> StartWriter() {
  std::shared_ptr<spdlog::details::thread_pool> writer;
  WithoutSignals(
      [&] { writer = std::make_shared<spdlog::details::thread_pool>(kMostWaitingLines, 1); });
  return writer;
}

struct Journal {
  Journal() { SetUp(LogLevel::kInfo, LogFormat::kText); }

  void SetUp(LogLevel least, LogFormat wanted) {
    format = wanted;
    logger->set_level(kLevels[static_cast<size_t>(least)]);
    logger->set_pattern(format == LogFormat::kJson
                            ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                            : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v",
                        spdlog::pattern_time_type::utc);
  }

  std::shared_ptr<spdlog::details::thread_pool> writer = StartWriter();
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "sortie", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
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

bool FlushLog() {
  Journal& journal = TheJournal();
  // The request queues behind the lines, so they have been written once it has been taken.
  journal.logger->flush();
  for (int wait = 0; wait < 1000 && journal.writer->queue_size() > 0; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return journal.writer->queue_size() == 0;
}

void Log(LogLevel level, const char* message, std::initializer_list<LogField> fields) {
  Journal& journal = TheJournal();
  const spdlog::level::level_enum severity = kLevels[static_cast<size_t>(level)];
  if (!journal.logger->should_log(severity)) return;
  const bool json = journal.format == LogFormat::kJson;
  std::string line = json ? R"("message":)" + ToJson(message) : message;
  for (const LogField& field : fields) {
    line.append(json ? ",\"" : " ").append(field.name).append(json ? "\":" : "=");
    line += std::visit([](const auto& value) { return ToJson(value); }, field.value);
  }
  journal.logger->log(severity, spdlog::string_view_t(line));
}

}  // namespace sortie::server
