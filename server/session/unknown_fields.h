#pragma once

#include <google/protobuf/message.h>

#include <optional>

#include "server/session/errors.h"

namespace sortie::server {

// The first field or enum value that this server does not know, in the message itself.
std::optional<Refusal> FindUnknownIn(const google::protobuf::Message& message);

// The same, in the message and everything inside it.
std::optional<Refusal> FindUnknownWithin(const google::protobuf::Message& message);

}  // namespace sortie::server
