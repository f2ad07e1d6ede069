// Why a stream ended, and whether another is worth trying.
#pragma once

#include <grpcpp/support/status.h>

#include <cstdint>

#include "client_sdk/src/link.h"

namespace sortie::sdk {

// A proxy resets a stream in the same way whatever its reason, so these are the only evidence.
struct StreamHistory {
  bool proxied = false;  // The response had headers that only a proxy adds.
  double age_s = 0;
  double idle_s = 0;  // Since the last tick that was answered was sent, if any was.
  uint64_t sent_bytes = 0;
  uint64_t answered_bytes = 0;  // Those up to the end of that tick.
};

// Only the server's own refusals are permanent. What a proxy says may change with its next reload.
Link::Ending JudgeEnding(const grpc::Status& status, const StreamHistory& history);

}  // namespace sortie::sdk
