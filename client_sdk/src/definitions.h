#pragma once

#include <map>

#include "client_sdk/src/ledger.h"
#include "client_sdk/src/outbox.h"
#include "sortie/types.h"

namespace sortie::sdk {

// The named vehicle types and doctrines, each as the change that defines it. A ship keeps the
// definition that it was given, even when the name is defined again.
class Definitions {
 public:
  using Definition = std::shared_ptr<const v1::Change>;
  using Key = std::pair<v1::Change::KindCase, std::string>;

  static Key KeyOf(const v1::Change& definition);

  Definitions(Outbox& outbox, Ledger& ledger);

  Status DefineVehicle(const std::string& name, std::string_view sheet);
  Status DefineDoctrine(const std::string& name, std::string_view sheet);
  void Omit(const v1::Omission& omission);

  // Null for an unknown name.
  Definition Vehicle(const std::string& name) const;
  Definition Doctrine(const std::string& name) const;

 private:
  void Add(v1::Change change);
  Definition Find(const Key& key) const;

  Outbox& outbox_;
  Ledger& ledger_;
  std::map<Key, Ledger::Line> current_;
};

}  // namespace sortie::sdk
