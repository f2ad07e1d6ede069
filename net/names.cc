#include "net/names.h"

#include <boost/asio/io_context.hpp>

#include "net/endpoints.h"

namespace sortie::net {

bool IsNumericHost(const std::string& host) { return NumericAddress(host).has_value(); }

bool IsLoopbackHost(const std::string& host) {
  const auto address = NumericAddress(host);
  return address ? address->is_loopback() : host == "localhost";
}

std::vector<std::string> LookUpHost(const std::string& host) {
  using Resolver = boost::asio::ip::tcp::resolver;
  boost::asio::io_context context;
  boost::system::error_code unknown;
  std::vector<std::string> addresses;
  for (const auto& found : Resolver(context).resolve(host, "", Resolver::flags(), unknown))
    addresses.push_back(HostText(found.endpoint().address()));
  return addresses;
}

}  // namespace sortie::net
