#include "runtime/memory.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

#ifdef __linux__
#include <sched.h>
#endif

namespace lightsout {
namespace {

// A made-up /proc and /sys.
class ControlGroups : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  std::string root() const { return root_.string(); }
  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root_ / path).parent_path());
    std::ofstream(root_ / path) << text << '\n';
  }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("lightsout-groups-" + std::to_string(std::random_device()()));
};

TEST_F(ControlGroups, TheTightestLimitAboveTheProcessCounts) {
  write("proc/self/cgroup", "0::/slurm/job/step");
  write("sys/fs/cgroup/slurm/memory.max", "9000");
  write("sys/fs/cgroup/slurm/job/memory.max", "5000");
  write("sys/fs/cgroup/slurm/job/step/memory.max", "max");
  write("sys/fs/cgroup/slurm/other/memory.max", "10");
  write("sys/fs/cgroup/slurm/cpu.max", "max 100000");
  write("sys/fs/cgroup/slurm/job/step/cpu.max", "250000 100000");
  EXPECT_EQ(control_group_memory(root()), 5000U);
  EXPECT_EQ(control_group_processors(root()), 3U);
}

TEST_F(ControlGroups, AContainerSeesItsOwnGroupAtTheTop) {
  write("proc/self/cgroup", "0::/");
  write("sys/fs/cgroup/memory.max", "7000");
  EXPECT_EQ(control_group_memory(root()), 7000U);
  EXPECT_EQ(control_group_processors(root()), std::nullopt);
}

TEST_F(ControlGroups, VersionOneHasATreeForEachController) {
  write("proc/self/cgroup", "5:cpuset:/wrong\n4:cpu,cpuacct:/a\n3:memory:/b");
  write("sys/fs/cgroup/memory/b/memory.limit_in_bytes", "4096");
  for (const auto& [group, quota] : {std::pair{"", "-1"}, {"a/", "200000"}, {"wrong/", "1"}}) {
    write(std::string("sys/fs/cgroup/cpu/") + group + "cpu.cfs_quota_us", quota);
    write(std::string("sys/fs/cgroup/cpu/") + group + "cpu.cfs_period_us", "100000");
  }
  EXPECT_EQ(control_group_memory(root()), 4096U);
  EXPECT_EQ(control_group_processors(root()), 2U);
}

#ifdef __linux__
TEST(UsableProcessors, FollowTheAffinity) {
  cpu_set_t before;
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(usable_processors(), 1U);
  ASSERT_EQ(sched_setaffinity(0, sizeof before, &before), 0);
}
#endif

}  // namespace
}  // namespace lightsout
