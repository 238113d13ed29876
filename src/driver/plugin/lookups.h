// Lists every path that the preprocessor looks at, for hipRTC's cache. A dependency file would not do, since it leaves
// out the paths where a header was sought and not found.
#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace heddle::plugin {

class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
 public:
  RecordingFileSystem(llvm::IntrusiveRefCntPtr<FileSystem> real, llvm::StringRef list)
      : ProxyFileSystem(std::move(real)), list_(list, error_) {
    list_.SetUnbuffered();  // Clang exits without destroying this object.
  }

  void record(const llvm::Twine& path) { list_ << path.str() + '\0'; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    record(path);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    record(path);
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  std::error_code error_;
  llvm::raw_fd_ostream list_;
};

/// Its argument is the file to write. Each path there ends with a null character.
class LookupsAction : public clang::PluginASTAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef source) override {
    clang::FileManager& files = compiler.getFileManager();
    const auto recorder = llvm::makeIntrusiveRefCnt<RecordingFileSystem>(files.getVirtualFileSystemPtr(), list_);
    // Clang has already looked at these, and has dropped the folders that do not exist.
    recorder->record(source);
    for (const auto& folder : compiler.getHeaderSearchOpts().UserEntries) recorder->record(folder.Path);
    files.setVirtualFileSystem(recorder);
    return std::make_unique<clang::ASTConsumer>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& arguments) override {
    if (!arguments.empty()) list_ = arguments.front();
    return !arguments.empty();
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

 private:
  std::string list_;
};

}  // namespace heddle::plugin
