#include "hosts/jsbsim/pipit.h"

#include "absl/strings/str_replace.h"

namespace sortie::jsbsim::pipit {

std::string FromShrike(std::string_view text) {
  return absl::StrReplaceAll({text.data(), text.size()},
                             {{"shrike", "pipit"},
                              {">8200</ixx>", ">2500</ixx>"},
                              {">10500</iyy>", ">3200</iyy>"},
                              {">17600</izz>", ">5400</izz>"},
                              {">3200</emptywt>", ">980</emptywt>"},
                              {">450</capacity>", ">135</capacity>"},
                              {">400</contents>", ">120</contents>"},
                              {">60000</spring_coeff>", ">18000</spring_coeff>"},
                              {">140000</spring_coeff>", ">42000</spring_coeff>"},
                              {">7000</damping_coeff>", ">2100</damping_coeff>"},
                              {">15000</damping_coeff>", ">4500</damping_coeff>"},
                              {">30</displacement>", ">6</displacement>"},
                              {">5.6</bore>", ">3.27</bore>"},
                              {">6.2</stroke>", ">3.63</stroke>"},
                              {">1500</maxhp>", ">300</maxhp>"},
                              {">1500</ratedpower1>", ">300</ratedpower1>"},
                              {">45</ixx>", ">9</ixx>"},
                              {">3.3</diameter>", ">2.4</diameter>"}});
}

}  // namespace sortie::jsbsim::pipit
