#pragma once

namespace sortie::server {

// One way in for hosts. Destroying it cuts off those whose streams have not ended.
class Door {
 public:
  struct Health {
    bool ready = true;  // For worlds.
    bool alive = true;  // It is worth keeping.
  };

  virtual ~Door() = default;

  // One thread at a time calls each.
  virtual void SetHealth(Health /*health*/) {}
  virtual void NoteNewCertificate() {}
};

}  // namespace sortie::server
