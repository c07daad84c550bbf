# The libraries of the runtime that are all headers come from the installed packages, so both systems use one version.
for package in libasio-dev libglm-dev libreaderwriterqueue-dev libsimde-dev libutfcpp-dev libxxhash-dev \
  nlohmann-json3-dev; do
  copy_headers "$package"
done
