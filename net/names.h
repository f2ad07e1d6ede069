// Hosts' names and numeric addresses. IPv6 addresses are in brackets.
#pragma once

#include <string>
#include <vector>

namespace sortie::net {

bool IsNumericHost(const std::string& host);

// Only for what is sure to be: 127.0.0.0/8, [::1] and localhost. Another name may come to mean
// anything.
bool IsLoopbackHost(const std::string& host);

// Its numeric addresses, or none. It may block for many seconds.
std::vector<std::string> LookUpHost(const std::string& host);

}  // namespace sortie::net
