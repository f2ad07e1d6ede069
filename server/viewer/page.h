#pragma once

#include <string>

namespace sortie::server {

// The viewer's page, in two parts between which a debrief has its data. `may_connect_to` is the
// page's Content-Security-Policy for connect-src.
std::string PageBeforeData(const char* may_connect_to);
const char* PageAfterData();

}  // namespace sortie::server
