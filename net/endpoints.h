// Between Asio's addresses and their text.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <optional>
#include <string>

namespace sortie::net {

inline std::optional<boost::asio::ip::address> NumericAddress(const std::string& host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  boost::system::error_code error;
  const auto address =
      boost::asio::ip::make_address(bracketed ? host.substr(1, host.size() - 2) : host, error);
  return error ? std::nullopt : std::optional(address);
}

inline std::string HostText(const boost::asio::ip::address& address) {
  return address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
}

}  // namespace sortie::net
