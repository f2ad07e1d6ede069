#include "hosts/arena/json_place.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "proto/json_lines.h"
#include "proto/text_decoding.h"

namespace sortie::arena {
namespace {

using Json = nlohmann::json;

constexpr size_t kLongestText = 200;
constexpr JsonDialect kMissionJson{.has_comments = true};

std::string Describe(const Json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return absl::StrCat("a list of ", value.size());
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() > 40 ? text.substr(0, 40) + "..." : text;
}

std::string Listed(const std::vector<std::string_view>& words) {
  return absl::StrJoin(words, ", ", [](std::string* out, std::string_view word) { *out += word; });
}

// Serialisers write null for what was not set.
void DropNullKeys(Json& value) {
  if (!value.is_structured()) return;
  for (auto at = value.begin(); at != value.end();) {
    DropNullKeys(*at);
    at = value.is_object() && at->is_null() ? value.erase(at) : std::next(at);
  }
}

}  // namespace

JsonPlace JsonPlace::Parse(const std::string& bytes, const std::string& file) {
  Source source{file};
  if (const absl::Status status = DecodeText(bytes, source.text); !status.ok())
    throw std::runtime_error(absl::StrCat(file, ": ", status.message()));
  if (const auto slip = FindJsonSlip(source.text, kMissionJson))
    throw std::runtime_error(absl::StrCat(file, ": ", slip->cause, " (line ", slip->line, ")"));
  try {
    Json root = Json::parse(source.text, nullptr, /*allow_exceptions=*/true,
                            /*ignore_comments=*/true);
    DropNullKeys(root);
    return {std::make_shared<const Json>(std::move(root)),
            std::make_shared<const Source>(std::move(source)), ""};
  } catch (const Json::exception& error) {
    const std::string what = error.what();
    throw std::runtime_error(absl::StrCat(file, ": not JSON: ", what.substr(what.find("] ") + 2)));
  }
}

void JsonPlace::Fail(const std::string& what) const {
  const std::optional<int> line = JsonLineOf(source_->text, path_, kMissionJson);
  throw std::runtime_error(absl::StrCat(source_->file, ": ", path_, path_.empty() ? "" : ": ", what,
                                        line ? absl::StrCat(" (line ", *line, ")") : ""));
}

void JsonPlace::Expect(bool holds, const std::string& wanted) const {
  if (!holds) Fail(absl::StrCat("expected ", wanted, ", but found ", Describe(*value_)));
}

JsonPlace JsonPlace::Child(const Json& value, const std::string& key) const {
  return {{value_, &value}, source_, path_.empty() ? key : absl::StrCat(path_, ".", key)};
}

void JsonPlace::Allow(const std::vector<std::string_view>& keys) const {
  Expect(value_->is_object(), "an object");
  for (auto at = value_->begin(); at != value_->end(); ++at) {
    if (std::ranges::count(keys, at.key()) == 0)
      Child(*at, at.key()).Fail("unknown key; the keys here are " + Listed(keys));
  }
}

std::optional<JsonPlace> JsonPlace::Find(const std::string& key) const {
  Expect(value_->is_object(), "an object");
  const auto found = value_->find(key);
  return found == value_->end() ? std::nullopt : std::optional(Child(*found, key));
}

JsonPlace JsonPlace::At(const std::string& key) const {
  const std::optional<JsonPlace> found = Find(key);
  if (!found) Fail(absl::StrCat("the key \"", key, "\" is missing; it is required"));
  return *found;
}

bool JsonPlace::IsList() const { return value_->is_array(); }

std::vector<JsonPlace> JsonPlace::List(size_t least, size_t most) const {
  Expect(IsList(), "a list");
  Expect(value_->size() >= least && value_->size() <= most,
         least == most ? absl::StrCat("a list of ", least)
                       : absl::StrCat("a list of ", least, " to ", most));
  std::vector<JsonPlace> items;
  for (const Json& item : *value_)
    items.push_back({{value_, &item}, source_, absl::StrCat(path_, "[", items.size(), "]")});
  return items;
}

std::vector<JsonPlace> JsonPlace::ListAt(const std::string& key) const {
  const auto found = Find(key);
  return found ? found->List() : std::vector<JsonPlace>();
}

double JsonPlace::Number(double low, double high) const {
  Expect(value_->is_number() && value_->get<double>() >= low && value_->get<double>() <= high,
         absl::StrCat("a number from ", low, " to ", high));
  return value_->get<double>();
}

int JsonPlace::Whole(int low, int high) const {
  const double number = value_->is_number() ? value_->get<double>() : NAN;
  Expect(number >= low && number <= high && number == std::floor(number),
         absl::StrCat("a whole number from ", low, " to ", high));
  return static_cast<int>(number);
}

bool JsonPlace::Flag() const {
  Expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string JsonPlace::Text() const {
  std::string text = value_->is_string() ? value_->get<std::string>() : "";
  Expect(!text.empty() && text.size() <= kLongestText,
         absl::StrCat("a string of 1 to ", kLongestText, " bytes"));
  return text;
}

size_t JsonPlace::OneOf(const std::vector<std::string_view>& words) const {
  const auto found =
      value_->is_string() ? std::ranges::find(words, value_->get<std::string>()) : words.end();
  Expect(found != words.end(), "one of " + Listed(words));
  return found - words.begin();
}

std::optional<double> JsonPlace::NumberAt(const std::string& key, double low, double high) const {
  const auto found = Find(key);
  return found ? std::optional(found->Number(low, high)) : std::nullopt;
}

std::optional<int> JsonPlace::WholeAt(const std::string& key, int low, int high) const {
  const auto found = Find(key);
  return found ? std::optional(found->Whole(low, high)) : std::nullopt;
}

bool JsonPlace::FlagAt(const std::string& key) const {
  const auto found = Find(key);
  return found && found->Flag();
}

std::string JsonPlace::TextAt(const std::string& key) const {
  const auto found = Find(key);
  return found ? found->Text() : "";
}

}  // namespace sortie::arena
