#include "client_sdk/c/explanation_json.h"

#include <google/protobuf/util/json_util.h>

#include <stdexcept>

#include "client_sdk/src/convert.h"
#include "sortie/v1/explanation.pb.h"

namespace sortie::c {
namespace {

// Protobuf 26 renamed this option, and no spelling serves both.
void PrintZeros(auto& options) {
  if constexpr (requires { options.always_print_fields_with_no_presence; }) {
    options.always_print_fields_with_no_presence = true;
  } else {
    options.always_print_primitive_fields = true;
  }
}

}  // namespace

std::string ExplanationJson(ShipId id, const Explanation& why) {
  v1::Explanation out;
  out.set_ship_id(id);
  sdk::Write(why, &out);
  if (!why.target_id) out.clear_target_position();

  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  PrintZeros(options);
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(out, &json, options);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return json;
}

}  // namespace sortie::c
