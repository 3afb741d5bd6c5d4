// What the compiler has told of the program's source.
#pragma once

#include "abi/Profile.h"
#include "profile/Counts.h"

namespace ompc::profile {

/// The name by which the user knows a file that the PTX names. It lasts for ever.
std::string_view fileNamed(const std::string &path);
/// Empty if the file was built without --profile.
const std::vector<std::string_view> &linesOf(std::string_view file);
/// The access or directive at that column, or else the nearest on its line. It may be null.
const abi::ProfileSite *siteAt(Where where);

} // namespace ompc::profile
