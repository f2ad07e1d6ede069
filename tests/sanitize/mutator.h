#pragma once

#include <random>

#include "google/protobuf/message.h"

namespace sortie::testing {

// Changes, adds or removes one field somewhere within the message, which stays well formed.
void Mutate(google::protobuf::Message& message, std::mt19937& random);

}  // namespace sortie::testing
