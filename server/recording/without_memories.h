#pragma once

#include "sortie/v1/service.pb.h"

namespace sortie::server {

// While it lasts, a response has no memories. They follow from the inputs and change no flight, so
// recordings neither store nor compare them. Nobody else may be reading the response meanwhile.
class WithoutMemories {
 public:
  explicit WithoutMemories(const v1::FlyResponse* response) {
    if (response == nullptr || response->reply().memories().empty()) return;
    lender_ = const_cast<v1::FlyResponse*>(response)->mutable_reply();
    memories_.Swap(lender_->mutable_memories());
  }
  ~WithoutMemories() {
    if (lender_ != nullptr) memories_.Swap(lender_->mutable_memories());
  }
  WithoutMemories(const WithoutMemories&) = delete;
  WithoutMemories& operator=(const WithoutMemories&) = delete;

 private:
  v1::Reply* lender_ = nullptr;
  google::protobuf::RepeatedPtrField<v1::Memory> memories_;
};

}  // namespace sortie::server
