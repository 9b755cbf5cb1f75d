title: Codecs
disclaimer: These figures are invented.
