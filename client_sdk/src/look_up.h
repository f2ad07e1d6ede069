// The SDK's only calls to the operating system's network library.
#pragma once

#include <string>
#include <vector>

namespace sortie::sdk {

bool IsNumericHost(const std::string& host);

// The host's numeric addresses, those of IPv6 in brackets; none if it is unknown. It may block for
// many seconds.
std::vector<std::string> LookUpHost(const std::string& host);

}  // namespace sortie::sdk
