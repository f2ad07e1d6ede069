// The log: a fixed message and named fields for each line, on standard error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <variant>

namespace sortie::server {

enum class LogLevel { kDebug, kInfo, kWarning, kError };
enum class LogFormat { kText, kJson };

struct LogField {
  const char* name;
  std::variant<std::string, uint64_t, double> value;
};

// Call before any other thread logs. Until then: text, from kInfo up.
void SetUpLog(LogLevel least, LogFormat format);

// Waits up to a second for the lines so far to be written, and returns whether they were.
bool FlushLog();

// It never waits: if nobody reads the log, the oldest lines are dropped. Whatever a field holds, it
// cannot break the line or the JSON.
void Log(LogLevel level, const char* message, std::initializer_list<LogField> fields = {});

}  // namespace sortie::server
