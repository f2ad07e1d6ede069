#pragma once

#include "sortie/v1/service.pb.h"

namespace sortie::server {

// While it lasts, a response has no memories and no requests for tiles. They follow from the inputs
// and change no flight, so recordings neither store nor compare them. Nobody else may be reading
// the response meanwhile.
class WithoutBulk {
 public:
  explicit WithoutBulk(const v1::FlyResponse* response) {
    if (response == nullptr ||
        (response->reply().memories().empty() && response->reply().tile_requests().empty()))
      return;
    lender_ = const_cast<v1::FlyResponse*>(response)->mutable_reply();
    Swap();
  }
  ~WithoutBulk() {
    if (lender_ != nullptr) Swap();
  }
  WithoutBulk(const WithoutBulk&) = delete;
  WithoutBulk& operator=(const WithoutBulk&) = delete;

 private:
  void Swap() {
    memories_.Swap(lender_->mutable_memories());
    tile_requests_.Swap(lender_->mutable_tile_requests());
  }

  v1::Reply* lender_ = nullptr;
  google::protobuf::RepeatedPtrField<v1::Memory> memories_;
  google::protobuf::RepeatedPtrField<v1::TileRequest> tile_requests_;
};

}  // namespace sortie::server
