- rule:
    name: K001
    message: The line is over 200 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{201}
