#include "client_sdk/src/definitions.h"

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"
#include "proto/doctrine.h"
#include "proto/sheet_text.h"

namespace sortie::sdk {
namespace {

// The server fills in the defaults, so `complete` works on a copy.
template <class Sheet, class Complete>
Status ReadSheet(const char* kind, const std::string& name, std::string_view text,
                 Complete complete, Sheet& sheet) {
  std::string fault(ParseSheet(text, sheet).message());
  Sheet copy = sheet;
  if (const auto found = fault.empty() ? complete(copy) : std::nullopt)
    fault = LineOf(text, sheet, found->field) + found->message;
  if (name.empty() || !IsUsableName(name)) fault = "its name needs to be UTF-8 of 1 to 256 bytes";
  if (fault.empty()) return {};
  return {Status::Code::kInvalidArgument, absl::StrCat(kind, " \"", name, "\": ", fault)};
}

}  // namespace

Definitions::Key Definitions::KeyOf(const v1::Change& definition) {
  return {definition.kind_case(), definition.has_define_vehicle()
                                      ? definition.define_vehicle().name()
                                      : definition.define_doctrine().name()};
}

Definitions::Definitions(Outbox& outbox, Ledger& ledger) : outbox_(outbox), ledger_(ledger) {
  for (const std::string& preset : PresetNames()) {
    v1::Change change;
    change.mutable_define_doctrine()->set_name(preset);
    change.mutable_define_doctrine()->mutable_doctrine()->set_preset(preset);
    Add(std::move(change));
  }
}

void Definitions::Add(v1::Change change) {
  outbox_.AddChange() = change;
  Ledger::Line& line = current_[KeyOf(change)];
  ledger_.Write(line, Ledger::Section::kDefinitions, std::move(change));
}

Status Definitions::DefineVehicle(const std::string& name, std::string_view sheet) {
  v1::Change change;
  change.mutable_define_vehicle()->set_name(name);
  Status status = ReadSheet("vehicle", name, sheet, CompleteVehicle,
                            *change.mutable_define_vehicle()->mutable_type());
  if (status.ok()) Add(std::move(change));
  return status;
}

Status Definitions::DefineDoctrine(const std::string& name, std::string_view sheet) {
  v1::Change change;
  change.mutable_define_doctrine()->set_name(name);
  Status status = ReadSheet("doctrine", name, sheet, CompleteDoctrine,
                            *change.mutable_define_doctrine()->mutable_doctrine());
  if (status.ok()) Add(std::move(change));
  return status;
}

void Definitions::Omit(const v1::Omission& omission) {
  const auto found =
      current_.find({omission.kind() == v1::Omission::KIND_VEHICLE ? v1::Change::kDefineVehicle
                                                                   : v1::Change::kDefineDoctrine,
                     omission.name()});
  if (found != current_.end() && found->second.StoodAt(omission.tick())) current_.erase(found);
}

Definitions::Definition Definitions::Find(const Key& key) const {
  const auto found = current_.find(key);
  return found != current_.end() ? found->second.record().change : nullptr;
}

Definitions::Definition Definitions::Vehicle(const std::string& name) const {
  return Find({v1::Change::kDefineVehicle, name});
}

Definitions::Definition Definitions::Doctrine(const std::string& name) const {
  return Find({v1::Change::kDefineDoctrine, name.empty() ? kDefaultPreset : name});
}

}  // namespace sortie::sdk
