title: Scaling
disclaimer: These figures are invented.
