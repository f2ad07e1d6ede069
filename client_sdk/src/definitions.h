#pragma once

#include <map>

#include "client_sdk/src/outbox.h"
#include "sortie/types.h"

namespace sortie::sdk {

// The named vehicle types and doctrines, each as the change that defines it. A ship keeps the
// definition that it was given, even when the name is defined again.
class Definitions {
 public:
  using Definition = std::shared_ptr<const v1::Change>;

  explicit Definitions(Outbox& outbox);

  Status DefineVehicle(const std::string& name, std::string_view sheet);
  Status DefineDoctrine(const std::string& name, std::string_view sheet);

  // Null for an unknown name.
  Definition Vehicle(const std::string& name) const;
  Definition Doctrine(const std::string& name) const;

  // For a new stream: Begin, then Need before each use of a definition, then Finish.
  void BeginRestore() { sent_.clear(); }
  void Need(const Definition& definition);
  void FinishRestore();

 private:
  using Key = std::pair<v1::Change::KindCase, std::string>;

  void Add(v1::Change change);
  Definition Find(const Key& key) const;

  Outbox& outbox_;
  std::map<Key, Definition> current_;
  std::map<Key, Definition> sent_;
};

}  // namespace sortie::sdk
