#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sortie::arena {

// A value in a JSON file, which knows where it is. Asking it for what it is not throws a
// std::runtime_error that names the file, the place, such as `flights[0].count`, and its line.
class JsonPlace {
 public:
  // A key whose value is null is left out.
  static JsonPlace Parse(const std::string& bytes, const std::string& file);

  [[noreturn]] void Fail(const std::string& what) const;

  // It must be an object with no other keys.
  void Allow(const std::vector<std::string_view>& keys) const;
  std::optional<JsonPlace> Find(const std::string& key) const;
  JsonPlace At(const std::string& key) const;

  bool IsList() const;
  std::vector<JsonPlace> List(size_t least = 0, size_t most = 10'000) const;
  // The list under a key that may be missing.
  std::vector<JsonPlace> ListAt(const std::string& key) const;

  double Number(double low, double high) const;
  int Whole(int low, int high) const;
  bool Flag() const;
  // Of 1 to 200 bytes.
  std::string Text() const;
  // The index of its text among these.
  size_t OneOf(const std::vector<std::string_view>& words) const;
  template <class Value>
  Value Choice(std::initializer_list<std::pair<std::string_view, Value>> choices) const {
    std::vector<std::string_view> words;
    for (const auto& choice : choices) words.push_back(choice.first);
    return choices.begin()[OneOf(words)].second;
  }

  // These four are for keys that may be missing.
  std::optional<double> NumberAt(const std::string& key, double low, double high) const;
  std::optional<int> WholeAt(const std::string& key, int low, int high) const;
  bool FlagAt(const std::string& key) const;
  std::string TextAt(const std::string& key) const;

 private:
  struct Source {
    std::string file;
    std::string text;
  };

  JsonPlace(std::shared_ptr<const nlohmann::json> value, std::shared_ptr<const Source> source,
            std::string path)
      : value_(std::move(value)), source_(std::move(source)), path_(std::move(path)) {}

  JsonPlace Child(const nlohmann::json& value, const std::string& key) const;
  void Expect(bool holds, const std::string& wanted) const;

  std::shared_ptr<const nlohmann::json> value_;  // It keeps the whole document alive.
  std::shared_ptr<const Source> source_;
  std::string path_;
};

}  // namespace sortie::arena
