#include "client_sdk/src/websocket/child_process.h"

#include <windows.h>

#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "proto/paths.h"

namespace sortie::sdk {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

absl::Status LastError() {
  const DWORD error = GetLastError();
  const bool is_missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
  return {is_missing ? absl::StatusCode::kNotFound : absl::StatusCode::kUnavailable,
          std::system_category().message(static_cast<int>(error))};
}

// As the C runtime reads it back: backslashes count double only before a quote.
std::wstring CommandLineOf(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += '"';
    size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return Utf8Path(line).native();
}

bool MakePipe(Handle& to_read, Handle& to_write) {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (!CreatePipe(&reading, &writing, nullptr, 0)) return false;
  to_read.reset(reading);
  to_write.reset(writing);
  return true;
}

// A game may have no standard error.
Handle CopyOfStandardError() {
  HANDLE copy = nullptr;
  HANDLE process = GetCurrentProcess();
  if (DuplicateHandle(process, GetStdHandle(STD_ERROR_HANDLE), process, &copy, 0, FALSE,
                      DUPLICATE_SAME_ACCESS)) {
    return Handle(copy);
  }
  return Handle(
      CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
}

}  // namespace

struct ChildProcess::Handles {
  Handle input;
  Handle output;
  Handle process;
};

absl::StatusOr<std::shared_ptr<ChildProcess>> ChildProcess::Start(
    const std::vector<std::string>& words, const std::string& input) {
  auto handles = std::make_unique<Handles>();
  Handle its_input;
  Handle its_output;
  const Handle its_error = CopyOfStandardError();
  DWORD written = 0;
  if (!MakePipe(its_input, handles->input) || !MakePipe(handles->output, its_output) ||
      !WriteFile(handles->input.get(), input.data(), static_cast<DWORD>(input.size()), &written,
                 nullptr)) {
    return LastError();
  }

  // It inherits these and none of the game's.
  HANDLE inherited[] = {its_input.get(), its_output.get(), its_error.get()};
  for (HANDLE handle : inherited)
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> storage(size);
  STARTUPINFOEXW start{
      .StartupInfo = {.cb = sizeof start,
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = inherited[0],
                      .hStdOutput = inherited[1],
                      .hStdError = inherited[2]},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return LastError();
  const absl::Cleanup free_list = [&] { DeleteProcThreadAttributeList(start.lpAttributeList); };
  std::wstring line = CommandLineOf(words);
  PROCESS_INFORMATION child{};
  if (!UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                 inherited, sizeof inherited, nullptr, nullptr) ||
      !CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                      CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                      &start.StartupInfo, &child)) {
    return LastError();
  }
  CloseHandle(child.hThread);
  handles->process.reset(child.hProcess);
  return std::make_shared<ChildProcess>(std::move(handles));
}

std::string ChildProcess::BesideThisCode(const std::string& program) {
  constexpr DWORD kLongestPath = 32'768;
  HMODULE code = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      reinterpret_cast<LPCWSTR>(&LastError), &code);
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(code, path.data(), kLongestPath));
  return Utf8Name(std::filesystem::path(path).replace_filename(Utf8Path(program + ".exe")));
}

ChildProcess::ChildProcess(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}

ChildProcess::~ChildProcess() = default;

std::string ChildProcess::ReadLine() {
  std::string line;
  char next = 0;
  DWORD count = 0;
  while (ReadFile(handles_->output.get(), &next, 1, &count, nullptr) && count == 1 &&
         next != '\n') {
    if (next != '\r') line += next;
  }
  return line;
}

void ChildProcess::Stop(std::chrono::milliseconds patience) {
  handles_->input.reset();
  if (WaitForSingleObject(handles_->process.get(), static_cast<DWORD>(patience.count())) ==
      WAIT_TIMEOUT)
    TerminateProcess(handles_->process.get(), 1);
}

}  // namespace sortie::sdk
