// Checks a host's shapes, and cuts them into messages.
#pragma once

#include <vector>

#include "absl/strings/str_cat.h"
#include "sortie/v1/geometry.pb.h"
#include "sortie/world.h"

namespace sortie::sdk {

struct ShapeChunks {
  Status status;
  std::vector<v1::ShapeChunk> chunks;  // Without their names.
};

// `name` is for the error messages.
ShapeChunks MeshChunks(const std::string& name, std::span<const float> vertices,
                       std::span<const uint32_t> indices);
ShapeChunks HeightFieldChunks(const std::string& name, const HeightField& field);
ShapeChunks ConvexHullChunks(const std::string& name, std::span<const float> points);

template <class... Text>
Status Invalid(const char* kind, const std::string& name, const Text&... text) {
  return {Status::Code::kInvalidArgument, absl::StrCat(kind, " \"", name, "\": ", text...)};
}

}  // namespace sortie::sdk
