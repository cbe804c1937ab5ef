module "billing" {
  source  = "./worker"
  name    = "billing"
  secrets = ["payment-keys"]
}

# This one has no secrets, so its dynamic block is empty.
module "mailer" {
  source = "./worker"
  name   = "mailer"
}
