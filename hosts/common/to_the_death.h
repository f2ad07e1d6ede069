#pragma once

#include "sortie/orders.h"

namespace sortie::hosts {

// For a game that has to be decided: nobody flees from it.
inline Order ToTheDeath() {
  Order order = Engage{};
  order.press_on = true;
  return order;
}

}  // namespace sortie::hosts
