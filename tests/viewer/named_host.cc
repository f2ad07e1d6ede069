// Flies two ships whose names are the argument, so that a test can see what the page makes of them.
#include "tests/support/flight.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const sortie::hosts::PrivateServer server({"--record-dir", argv[1]});
  sortie::testing::Flight flight({.address = server.address()});
  flight.pilots().DefineVehicle(argv[2], sortie::arena::ShipSpec().Sheet());
  flight.pilots().AddSphere(argv[2], {0, 90, 0}, 10);
  flight.pilots().Spawn({.id = 9,
                         .vehicle = argv[2],
                         .team = 2,
                         .flown_by = sortie::FlownBy::kHost,
                         .name = argv[2]});
  flight.pilots().SetState(9, {.position = {100, 0, 0}});
  flight.match.Spawn({.id = 1}, {}, {.name = argv[2]});
  flight.pilots().GiveOrder(1, sortie::Engage{});
  flight.Fly(2);
}
