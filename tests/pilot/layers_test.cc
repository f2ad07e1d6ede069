// The build's check of the layers, on small trees of its own.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>

namespace sortie::pilot {
namespace {

using ::testing::HasSubstr;

// From each file to the one that it includes, if any. Returns the complaint, or nothing.
std::string CheckLayers(const std::map<std::string, std::string>& tree) {
  const std::filesystem::path root =
      std::filesystem::path(::testing::TempDir()) / ("layers-" + std::to_string(getpid()));
  for (const auto& [file, included] : tree) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << (included.empty() ? "" : "#include \"" + included + "\"\n");
  }
  const std::string command = "'" SORTIE_CMAKE "' -DROOT='" + root.string() +
                              "' '-DLAYERS=core;families;engine' -P '" SORTIE_SOURCE_DIR
                              "/cmake/CheckLayers.cmake' 2>&1";
  FILE* pipe = popen(command.c_str(), "r");
  std::array<char, 4096> output{};
  const std::string said(output.data(), fread(output.data(), 1, output.size(), pipe));
  EXPECT_EQ(pclose(pipe) == 0, said.empty());
  std::filesystem::remove_all(root);
  return said;
}

TEST(Layers, MayIncludeFromThoseBeforeThemAndOneFamilyFromAnother) {
  EXPECT_EQ(CheckLayers({{"pilot/core/a.h", ""},
                         {"pilot/families/x/b.h", "pilot/core/a.h"},
                         {"pilot/families/y/c.h", "pilot/families/x/b.h"},
                         {"pilot/engine/d.cc", "pilot/families/y/c.h"}}),
            "");
}

TEST(Layers, RefuseAnIncludeFromALaterOneEvenInAHeaderThatNobodyCompiles) {
  EXPECT_THAT(CheckLayers({{"pilot/core/a.h", "pilot/engine/b.h"}, {"pilot/engine/b.h", ""}}),
              HasSubstr("pilot/core/a.h includes pilot/engine/b.h, from a later layer"));
  EXPECT_THAT(CheckLayers({{"pilot/core/a.h", "../engine/b.h"}}), HasSubstr("give the path"));
}

TEST(Layers, RefuseALooseFile) {
  for (const std::string file : {"pilot/a.h", "pilot/misc/a.h", "pilot/families/a.cc"})
    EXPECT_THAT(CheckLayers({{"pilot/core/b.h", ""}, {file, ""}}), HasSubstr(file + " lies loose"));
}

TEST(Layers, RefuseACycleWithinALayer) {
  EXPECT_THAT(CheckLayers({{"pilot/families/x/a.h", "pilot/families/y/b.h"},
                           {"pilot/families/y/b.h", "pilot/families/y/control/c.h"},
                           {"pilot/families/y/control/c.h", "pilot/families/x/a.h"}}),
              HasSubstr("cycle"));
}

}  // namespace
}  // namespace sortie::pilot
