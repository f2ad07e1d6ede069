// Reading packed columns.
#pragma once

#include "server/session/frame.h"
#include "server/session/problems.h"

namespace sortie::server {

template <class Column>
Position Triple(const Column& column, int row) {
  return {column[3 * row], column[3 * row + 1], column[3 * row + 2]};
}

inline bool HasLength(const char* field, int length, int rows, int per_row, Problems& problems) {
  const int64_t wanted = int64_t{rows} * per_row;
  if (length == wanted) return true;
  problems.ReportLasting(
      {v1::Problem::CODE_BAD_COLUMNS, field,
       absl::StrCat("columns of unequal length: ", field, " has ", length, " numbers, but ", rows,
                    " ids need ", wanted, "; send ", per_row, " for each id")});
  return false;
}

}  // namespace sortie::server
