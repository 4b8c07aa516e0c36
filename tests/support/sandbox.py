"""Keeps everything that the tests and benchmarks start away from AWS and Brevo."""

import os


def seal_environment():
    for name in list(os.environ):
        if name.startswith(("AWS_", "BINGO_", "BREVO_")):
            del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID="testing",
        AWS_SECRET_ACCESS_KEY="testing",
        AWS_DEFAULT_REGION="eu-west-1",
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
        SAM_CLI_TELEMETRY="0",
    )
