#pragma once

namespace sortie::server {

// Sends gRPC's own messages to the log as debug lines, where they would break its format on
// standard error. Call once, after SetUpLog.
void CaptureGrpcLog();

}  // namespace sortie::server
