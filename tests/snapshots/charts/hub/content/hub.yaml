title: Charts
disclaimer: These figures are invented.
