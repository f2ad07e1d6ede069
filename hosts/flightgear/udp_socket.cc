#include "hosts/flightgear/udp_socket.h"

#include <arpa/inet.h>

#include <array>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace sortie::flightgear {

UdpSocket::UdpSocket(const std::string& address, int port, Join join, const char* verb)
    : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(port)};
  errno = EINVAL;
  if (inet_pton(AF_INET, address.c_str(), &place.sin_addr) != 1 ||
      join(socket_.get(), reinterpret_cast<const sockaddr*>(&place), sizeof(place)) != 0) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            absl::StrCat("cannot ", verb, " UDP port ", port, " of ", address));
  }
}

UdpSocket UdpSocket::ListenOn(const std::string& address, int port) {
  return {address, port, bind, "listen on"};
}

UdpSocket UdpSocket::SendTo(const std::string& address, int port) {
  return {address, port, connect, "send to"};
}

bool UdpSocket::Send(std::string_view bytes) const {
  return send(socket_.get(), bytes.data(), bytes.size(), 0) >= 0 || errno != ECONNREFUSED;
}

std::optional<UdpSocket::Packet> UdpSocket::Receive() const {
  std::array<char, 8192> bytes{};
  sockaddr_in from{};
  socklen_t size = sizeof(from);
  const ssize_t length = recvfrom(socket_.get(), bytes.data(), bytes.size(), 0,
                                  reinterpret_cast<sockaddr*>(&from), &size);
  if (length < 0) return std::nullopt;
  std::array<char, INET_ADDRSTRLEN> sender{};
  inet_ntop(AF_INET, &from.sin_addr, sender.data(), sender.size());
  return Packet{{bytes.data(), static_cast<size_t>(length)}, sender.data()};
}

}  // namespace sortie::flightgear
