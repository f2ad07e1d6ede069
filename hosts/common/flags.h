// The flags that every host has.
#pragma once

#include <CLI/CLI.hpp>
#include <array>

#include "hosts/common/access.h"
#include "hosts/common/skill.h"
#include "sortie/squads.h"

namespace sortie::hosts {

// Unlike CLI::Range, this refuses "nan".
CLI::Validator Within(double low, double high);

void AddSkillFlag(CLI::App& command, std::array<Skill, 2>& skills);
void AddFormationFlag(CLI::App& command, Formation& formation);
// --server, --record and --json.
void AddOutputFlags(CLI::App& command, std::string& server, std::string& record, bool& json);
// --token-file, --tls-ca and --link-is-encrypted. The command must have --server already.
void AddAccessFlags(CLI::App& command, Access& access);

}  // namespace sortie::hosts
