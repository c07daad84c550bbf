# The libraries of the programs and their tests that are all headers.
for package in libcli11-dev libstb-dev libvalijson-dev; do copy_headers "$package"; done
