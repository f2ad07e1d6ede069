#pragma once

#include <map>

#include "client_sdk/src/definitions.h"
#include "client_sdk/src/ledger.h"
#include "client_sdk/src/outbox.h"

namespace sortie::sdk {

// The messages that build a snapshot's world on a new server, each of them small.
//
// It shifts the origin back and forth to where each record was made. So no position is rewritten,
// and the server has the same first origin as the last one, from which altitudes are measured.
class Restoration {
 public:
  Restoration(Ledger::Snapshot snapshot, uint64_t tick);

  // Null after the last.
  std::shared_ptr<const v1::FlyRequest> Next();

 private:
  void ShiftOriginTo(const Vec3& origin);
  void Define(const Definitions::Definition& definition);
  void Add(const Ledger::Record& record);

  Ledger::Snapshot snapshot_;
  std::vector<const Ledger::Record*> records_;
  size_t next_ = 0;
  Outbox outbox_;
  Outbox::Requests last_;
  Vec3 origin_;
  std::map<Definitions::Key, Definitions::Definition> defined_;
};

}  // namespace sortie::sdk
