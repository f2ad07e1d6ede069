# Run as a script: writes OUTPUT, a source file with a digest of SOURCES and the TOOLCHAIN.
set(digests "${TOOLCHAIN}")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 id "${digests}")
string(SUBSTRING ${id} 0 12 id)
file(WRITE ${OUTPUT}
     "namespace sortie::server {\nconst char* BuildId() { return \"${VERSION}+${id}\"; }\n}\n")
