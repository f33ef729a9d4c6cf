"""Charts, tables and reports. Nothing here knows Streamlit."""
