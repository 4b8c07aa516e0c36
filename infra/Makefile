# `sam build` runs this from a scratch folder, once for each function. Both get the same bundle.
PROJECT := $(dir $(MAKEFILE_LIST))..

build-WebFunction build-RenderFunction:
	$(MAKE) -C "$(PROJECT)" bundle ARGS='"$(ARTIFACTS_DIR)"'
