"""A host with no SDK: only grpcio, and the modules that protoc makes from proto/sortie/v1/."""

import math
import queue
import sys
from typing import Any

import grpc
from sortie.v1 import order_pb2, service_pb2, service_pb2_grpc, tick_pb2

# The server reads this, so it could as well be the text of a file in sheets/.
DRONE = """
hull { length_m: 4 width_m: 3 height_m: 1 }
thrusters {
  cruise_speed_mps: 25
  throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }
  pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }
}
"""
TOWER = {"name": "tower", "position": {"x": 60}, "box": {"size": {"x": 20, "y": 30, "z": 200}}}
ORDER = {"id": 1, "go_to": {"position": {"x": 120, "y": 10}}}
SETUP = [
    {"define_vehicle": {"name": "drone", "text": DRONE}},
    {"place_piece": TOWER},
    {"spawn": {"ship_id": 1, "vehicle": "drone"}},
    {"give_orders": {"ship_id": 1, "orders": [ORDER]}},
]
DT = 1 / 60


def fly(requests: queue.SimpleQueue[Any], responses: Any) -> bool:
    requests.put(service_pb2.FlyRequest(open=service_pb2.Open(protocol_version=1)))
    next(responses)  # The greeting.
    position, velocity, heading, spin = [0.0] * 3, [0.0] * 3, 0.0, 0.0
    for number in range(1, 30 * 60):
        tick = tick_pb2.Tick(
            number=number, time_s=number * DT, changes=SETUP if number == 1 else []
        )
        # Each column has one row for each ship.
        tick.states.ship_ids.append(1)
        tick.states.positions.extend(position)
        tick.states.orientations.extend([0, 0, math.sin(heading / 2), math.cos(heading / 2)])
        tick.states.velocities.extend(velocity)
        tick.states.angular_velocities.extend([0, 0, spin])
        requests.put(service_pb2.FlyRequest(tick=tick))

        reply = next(responses).reply
        for problem in reply.problems:
            print(problem.message, file=sys.stderr)
        if any(e.order_outcome.outcome == order_pb2.OUTCOME_ARRIVED for e in reply.events):
            return True

        # Your physics goes here. This toy only yaws.
        stick = reply.commands
        ahead, right, up = stick.throttle[0], stick.strafe_right[0], stick.strafe_up[0]
        c, s = math.cos(heading), math.sin(heading)
        push = [c * ahead + s * right, s * ahead - c * right, up]
        velocity = [v + 20 * DT * a for v, a in zip(velocity, push)]
        position = [p + v * DT for p, v in zip(position, velocity)]
        spin = -1.57 * stick.yaw[0]
        heading += spin * DT
    return False


def main(address: str = "127.0.0.1:7678") -> None:
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        responses = service_pb2_grpc.PilotServiceStub(channel).Fly(iter(requests.get, None))
        try:
            if not fly(requests, responses):
                sys.exit("it did not arrive")
        except grpc.RpcError as error:
            sys.exit(f"{address}: {error.details()}")
        finally:
            requests.put(None)
    print("arrived")


if __name__ == "__main__":
    main(*sys.argv[1:])
